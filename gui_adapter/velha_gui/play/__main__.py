from velha_gui.play.cli import main

main(prog_name="velha-play")
