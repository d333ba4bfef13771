## Finding the cluster

kubeconfig-missing = No cluster to look at: KUBECONFIG is not set, { $file } does not exist, and this is not a pod with a service account.
kubeconfig-unreadable = Cannot read { $file }: { $reason }.
kubeconfig-invalid = { $file } is not a valid kubeconfig: { $reason }.
kubeconfig-empty = { $file } defines no contexts.
kubeconfig-no-context = The kubeconfig has no current context. Choose one of: { $known }.
kubeconfig-unknown-context = There is no context { $context }. Known contexts: { $known }.
kubeconfig-unknown-cluster = Context { $context } names the cluster { $name }, which the kubeconfig does not define.
kubeconfig-unknown-user = Context { $context } names the user { $name }, which the kubeconfig does not define.
kubeconfig-bad-url = Cluster { $name } in the kubeconfig has an invalid URL in { $field }.

## What could not be checked

gap-forbidden =
    No permission to { $verb } { $resource } { $count ->
        [0] across the cluster
        [one] in namespace { $namespaces }
       *[other] in namespaces { $namespaces }
    }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }.
gap-timeout = The API server did not answer in time, so { $resource } could not be checked.
gap-unreachable = The API server cannot be reached ({ $reason }), so { $resource } could not be checked.
gap-unauthorized = Could not sign in to the cluster ({ $reason }), so { $resource } could not be checked.
gap-api-error = The API server returned an error for { $resource }: { $reason }
gap-no-such-namespace = Only the configured namespaces can be checked: { $namespaces }.
gap-cni-agent = The network plugin's pod on the node could not be looked up ({ $reason }).
gap-admission-timeout = A dry run of removing a finalizer got no answer in { $waitedSeconds }. An admission webhook may be hanging.
gap-admission-no-dry-run = Webhook { $webhook } does not support dry runs, so whether it blocks finalizer removal is unknown.
gap-admission-skipped =
    Admission webhooks were not checked for { $count ->
        [one] { $count } object
       *[other] { $count } objects
    } with finalizers.
gap-stale-cache = The cluster cannot be read right now. This is how it looked { $ageSeconds } ago.
gap-stale-details = Some details, such as whether a webhook blocks a finalizer, could not be read again in time. They may be out of date.
