programs-installing = Installing from conda-forge, once: { $packages }…
programs-missing = Not found on PATH: { $programs }. Install micromamba, mamba or conda and run this again, or install these conda-forge packages yourself: { $packages }.
programs-install-failed = { $installer } could not install { $packages } from conda-forge: { $reason }
programs-not-in-package = { $installer } finished, but did not provide { $programs }. Install by other means and add to PATH.
programs-cache-unwritable = Cannot write to the cache folder { $folder }: { $reason }. Set STUCKBOT_CACHE_DIR to a writable folder.
