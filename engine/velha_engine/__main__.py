from velha_protocol.launcher import launch


def main() -> None:
    launch("velha_engine.cli", "velha-engine")


if __name__ == "__main__":
    main()
