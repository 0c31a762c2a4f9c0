"""The `desk` command."""


def main() -> None:
    # Imported here because worker processes import this module again, and need none of it.
    from intake_desk_service.cli.commands import run

    run()
