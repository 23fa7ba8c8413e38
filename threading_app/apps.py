from django.apps import AppConfig


class ThreadingConfig(AppConfig):
    name = "threading_app"

    def ready(self) -> None:
        from threading_app.runs import RUN
        from workspace.jobs.kinds import register

        register(RUN)
