"""Finds the files of pretrained models: in the user's folder, the hub's cache, or on the hub."""

import os
from pathlib import Path

from frames.errors import ModelError

FOLDER_VARIABLE = "PLAGSCAN_MODELS"


def model_files(model: str, revision: str, *names: str) -> list[Path]:
    """The named files of `owner/model`. The network is used only for what is not cached."""
    local = model.partition("/")[2]
    download = f"hf download {model} {' '.join(names)} --revision {revision} --local-dir"
    if folder := os.environ.get(FOLDER_VARIABLE):
        home = Path(folder, local)
        if missing := [home / name for name in names if not (home / name).is_file()]:
            raise ModelError(f'{missing[0]} is missing. Fetch it with: {download} "{home}"')
        return [home / name for name in names]
    try:
        return [_from_hub(model, revision, name) for name in names]
    except Exception as error:  # The hub client lets its HTTP library's own errors through.
        raise ModelError(
            f"The model {model} is not cached and could not be downloaded "
            f"({type(error).__name__}). Where there is a network, run "
            f"`{download} models/{local}`, then set {FOLDER_VARIABLE} to that `models` folder."
        ) from error


def _from_hub(model: str, revision: str, name: str) -> Path:
    import huggingface_hub as hub

    if isinstance(cached := hub.try_to_load_from_cache(model, name, revision=revision), str):
        return Path(cached)
    # Without a network this fails at once, where a download would retry for half a minute.
    hub.get_hf_file_metadata(hub.hf_hub_url(model, name, revision=revision))
    return Path(hub.hf_hub_download(model, name, revision=revision))
