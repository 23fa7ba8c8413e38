from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "exchange"

    def ready(self) -> None:
        from exchange.imports import IMPORT
        from workspace.jobs.kinds import register

        register(IMPORT)
