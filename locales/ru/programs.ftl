programs-installing = Устанавливаю из conda-forge (только в первый раз): { $packages }…
programs-missing = Не найдено в PATH: { $programs }. Установите micromamba, mamba или conda и повторите запуск либо сами установите пакеты из conda-forge: { $packages }.
programs-install-failed = { $installer }: не удалось установить { $packages } из conda-forge: { $reason }
programs-not-in-package = { $installer } завершил установку, но в ней нет { $programs }. Установите другим способом и добавьте в PATH.
programs-cache-unwritable = Не удаётся записать в каталог кеша { $folder }: { $reason }. Укажите в STUCKBOT_CACHE_DIR каталог, доступный для записи.
