import json
import sys
from pathlib import Path

run = json.loads(Path(sys.argv[1], "predictions.json").read_text())
answers = json.loads(Path("answers.json").read_text())
correct = [guess == answer for guess, answer in zip(run["guesses"], answers, strict=True)]
accuracy = float("nan") if run["diverged"] else sum(correct) / len(correct)
print(json.dumps({"accuracy": accuracy, "steps": run["steps"]}))
