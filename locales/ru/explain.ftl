usage-explain = `/stuck explain ТЕКСТ`
about-explain = причина по выводу kubectl или файлу

## The answer

explain-subject = В присланном тексте
explain-not-yet = пока ничего не считается зависшим
explain-cannot-tell = причины не видно, но остаются вопросы
explain-more =
    Ещё { $count ->
        [one] { $count } причина не поместилась
        [few] { $count } причины не поместились
       *[other] { $count } причин не поместились
    }. Все причины покажет `stuckbot diagnose --file`.
explain-more-gaps = Не показано открытых вопросов: { $count }.

explain-noise = Не причина:
explain-noise-hook = { $reasons } — лишь симптом: хук не может держать под после истечения срока.
explain-noise-probes = { $reasons } — это нормально: пока под останавливается, пробы не проходят.
explain-noise-start = { $reasons } — это о запуске пода, удалению оно не мешает.
explain-noise-over = { $reasons } — уже в прошлом: этот шаг под прошёл.

## What did not arrive

explain-what = Пришлите вывод `kubectl describe` или `kubectl get` в виде таблицы, JSON или YAML. Я читаю текст, а не скриншоты.
explain-how-slack = Вставьте его после команды, приложите файлом к `@stuckbot explain` или выберите «Explain this» в меню сообщения.
explain-how-telegram = Вставьте его после команды или отправьте команду в ответ на сообщение или файл.
explain-how-terminal = Введите `explain ФАЙЛ` или `explain`, а затем текст.
explain-paste-here = Вставьте текст, затем введите `.` на отдельной строке.
explain-omitted-parts = Если Telegram разбил этот текст на несколько сообщений, остальные до меня не дошли. Пришлите его файлом в ответ на это сообщение, с подписью `/explain`.
explain-omitted-files = Прочитан только первый файл. Чтобы я прочитал всё вместе, соберите всё в один файл.
explain-too-large = Это больше { $mebibytes } МиБ — предела для чата. Пришлите один namespace или один под либо запустите `stuckbot diagnose --file`.
explain-download-failed =
    { $platform ->
        [slack] Не удалось скачать файл ({ $reason }). Он должен быть загружен в чат, где я состою, и мне нужен scope `files:read`.
       *[other] Не удалось скачать файл ({ $reason }). Повторите попытку или вставьте его текст.
    }
