from django.apps import AppConfig


class ThreadingConfig(AppConfig):
    name = "threading_app"

    def ready(self) -> None:
        from threading_app.runs import RUN
        from threading_app.storylines.jobs import STORYLINE_JOBS
        from workspace.jobs.kinds import register

        for kind in (RUN, *STORYLINE_JOBS):
            register(kind)
