from django.apps import AppConfig


class WorkspaceConfig(AppConfig):
    name = "workspace"

    def ready(self) -> None:
        from workspace.jobs.kinds import register
        from workspace.removal import REMOVAL

        register(REMOVAL)
