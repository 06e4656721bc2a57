from ablata.cli.command import group

app = group("Run ablations until each component has a verdict.")
