## Finding the cluster

kubeconfig-missing = Кластер не найден: KUBECONFIG не задан, файла { $file } нет, и это не под с сервисным аккаунтом.
kubeconfig-unreadable = Не удалось прочитать { $file }: { $reason }.
kubeconfig-invalid = { $file } — некорректный kubeconfig: { $reason }.
kubeconfig-empty = В { $file } нет ни одного контекста.
kubeconfig-no-context = В kubeconfig не выбран текущий контекст. Выберите один из: { $known }.
kubeconfig-unknown-context = Контекста { $context } нет. Есть такие: { $known }.
kubeconfig-unknown-cluster = Контекст { $context } ссылается на кластер { $name }, которого нет в kubeconfig.
kubeconfig-unknown-user = Контекст { $context } ссылается на пользователя { $name }, которого нет в kubeconfig.
kubeconfig-bad-url = У кластера { $name } в kubeconfig некорректный URL в поле { $field }.

## What could not be checked

gap-forbidden =
    Нет права { $verb } на { $resource } { $count ->
        [0] на уровне кластера
        [1] в namespace { $namespaces }
       *[other] в namespace { $namespaces }
    }{ $more ->
        [0] {""}
       *[other] {" "}и ещё в { $more }
    }.
gap-timeout = API-сервер не ответил вовремя, поэтому проверить { $resource } не удалось.
gap-unreachable = API-сервер недоступен ({ $reason }), поэтому проверить { $resource } не удалось.
gap-unauthorized = Аутентификация в кластере не прошла ({ $reason }), поэтому проверить { $resource } не удалось.
gap-api-error = API-сервер вернул ошибку на запрос { $resource }: { $reason }
gap-no-such-namespace = Проверить можно только namespace из настроек: { $namespaces }.
gap-cni-agent = Не удалось найти под сетевого плагина на узле ({ $reason }).
gap-admission-timeout = Пробное снятие финализатора (dry run) осталось без ответа, время ожидания — { $waitedSeconds }. Возможно, завис admission-вебхук.
gap-admission-no-dry-run = Вебхук { $webhook } не поддерживает dry run, поэтому неизвестно, мешает ли он снять финализатор.
gap-admission-skipped =
    Admission-вебхуки не проверены для { $count ->
        [one] { $count } объекта
       *[other] { $count } объектов
    } с финализаторами.
gap-stale-cache = Сейчас кластер прочитать не удаётся. Показаны сохранённые данные, их возраст — { $ageSeconds }.
gap-stale-details = Часть сведений, например блокирует ли вебхук финализатор, не успела обновиться и может быть устаревшей.
