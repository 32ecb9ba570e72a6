from velha_protocol.launcher import Launcher

main = Launcher("velha_engine.cli", "velha-engine")

if __name__ == "__main__":
    main()
