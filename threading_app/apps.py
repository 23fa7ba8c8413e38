from django.apps import AppConfig


class ThreadingConfig(AppConfig):
    name = "threading_app"

    def ready(self) -> None:
        from threading_app.experiments import EXPERIMENT
        from threading_app.runs import RUN
        from threading_app.storylines.jobs import STORYLINE_JOBS
        from threading_app.training import TRAINING
        from workspace.jobs.kinds import register

        for kind in (RUN, EXPERIMENT, TRAINING, *STORYLINE_JOBS):
            register(kind)
