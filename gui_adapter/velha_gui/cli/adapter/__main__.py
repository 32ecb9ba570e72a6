from velha_protocol.launcher import Launcher

main = Launcher("velha_gui.cli.adapter.command", "velha-adapter")

if __name__ == "__main__":
    main()
