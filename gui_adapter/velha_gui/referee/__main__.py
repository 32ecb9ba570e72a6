from velha_gui.referee.cli import main

main(prog_name="velha-referee")
