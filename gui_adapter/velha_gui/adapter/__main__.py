from velha_gui.adapter.cli import main

main(prog_name="velha-adapter")
