from greenlight.cli.main import app

app(prog_name="greenlight")
