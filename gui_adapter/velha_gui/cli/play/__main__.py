from velha_protocol.launcher import launch


def main() -> None:
    launch("velha_gui.cli.play.command", "velha-play")


if __name__ == "__main__":
    main()
