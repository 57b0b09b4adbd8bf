"""From a model's glass, as it was exported, to windows. `windows.find` lists the steps."""
