from velha_protocol.launcher import launch


def main() -> None:
    launch("velha_gui.cli.adapter.command", "velha-adapter")


if __name__ == "__main__":
    main()
