from ablata.cli.command import group

app = group("Check results that already exist.")
