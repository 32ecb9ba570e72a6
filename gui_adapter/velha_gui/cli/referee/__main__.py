from velha_protocol.launcher import launch


def main() -> None:
    launch("velha_gui.cli.referee.command", "velha-referee")


if __name__ == "__main__":
    main()
