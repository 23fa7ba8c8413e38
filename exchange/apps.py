from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "exchange"

    def ready(self) -> None:
        from exchange.archive.restoring import RESTORE
        from exchange.imports import IMPORT
        from exchange.previews import PREVIEW
        from workspace.jobs.kinds import register

        for kind in (IMPORT, PREVIEW, RESTORE):
            register(kind)
