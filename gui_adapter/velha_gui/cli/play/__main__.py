from velha_protocol.launcher import Launcher

main = Launcher("velha_gui.cli.play.command", "velha-play")

if __name__ == "__main__":
    main()
