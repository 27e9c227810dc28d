"""The wait before a command's first use."""

from collections.abc import Sequence

from worldgen.cli.shared.progress import progress_bar
from worldgen.compiled import ahead, cache, notice
from worldgen.compiled.threads import thread_count


def compile_for(arguments: Sequence[str]) -> None:
    """Compile all that a command line is likely to need, on all cores and with a progress bar."""
    flags = [argument.partition("=")[0] for argument in arguments if argument.startswith("--")]
    jobs, done = ahead.uncompiled([arguments[0].casefold(), *flags]), list[ahead.KernelJob]()
    if not jobs or not cache.is_writable():
        return
    notice.announce()
    total = sum(job.weight for job in jobs)
    with progress_bar(only_on_terminal=True) as show:

        def on_done(job: ahead.KernelJob) -> None:
            done.append(job)
            show(sum(finished.weight for finished in done) / total, f"compiled {len(done)} of {len(jobs)} parts")

        show(0, f"compiling {len(jobs)} parts")
        ahead.compile_ahead(jobs, thread_count(), on_done)
