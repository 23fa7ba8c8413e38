from django.apps import AppConfig


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        from annotation.resets import BLINDNESS
        from workspace.resets import SAFEGUARDS

        SAFEGUARDS.append(BLINDNESS)
