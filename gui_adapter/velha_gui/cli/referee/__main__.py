from velha_protocol.launcher import Launcher

main = Launcher("velha_gui.cli.referee.command", "velha-referee")

if __name__ == "__main__":
    main()
