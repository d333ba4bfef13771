usage-explain = `/stuck explain TEXT`
about-explain = why, from pasted kubectl output or a file

## The answer

explain-subject = In the paste
explain-not-yet = nothing counts as stuck yet
explain-cannot-tell = no cause shows, but it leaves questions open
explain-more =
    { $count ->
        [one] { $count } more cause does
       *[other] { $count } more causes do
    } not fit here. `stuckbot diagnose --file` shows them all.
explain-more-gaps = Open questions not shown here: { $count }.

explain-noise = Not the cause:
explain-noise-hook = { $reasons } is only a symptom, as a hook cannot hold a pod past its deadline.
explain-noise-probes = { $reasons } is expected, as probes fail while a pod stops.
explain-noise-start = { $reasons } is about the pod's start, and does not hold its deletion.
explain-noise-over = { $reasons } is over, as the pod got past that step.

## What did not arrive

explain-what = Give me the output of `kubectl describe`, or of `kubectl get` as a table, JSON or YAML. I read text, not screenshots.
explain-how-slack = Paste it after the command, attach it as a file to `@stuckbot explain`, or use the message shortcut "Explain this".
explain-how-telegram = Paste it after the command, or send the command in reply to a message or a file.
explain-how-terminal = Type `explain FILE`, or `explain` and then the text.
explain-paste-here = Paste the text, then type `.` on a line of its own.
explain-omitted-parts = If Telegram split this paste into several messages, the rest did not arrive. Send it as a file, in reply to this message, with the caption `/explain`.
explain-omitted-files = Only the first file was read. Put everything into one file to have it read together.
explain-too-large = That is over the limit of { $mebibytes } MiB in chat. Send one namespace or one pod, or run `stuckbot diagnose --file`.
explain-download-failed =
    { $platform ->
        [slack] I could not download the file ({ $reason }). It must be uploaded to a chat that I am in, and I need the `files:read` scope.
       *[other] I could not download the file ({ $reason }). Try again, or paste its text.
    }
