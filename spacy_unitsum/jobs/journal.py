"""An output file that a killed run can take up again, with no record lost or doubled."""

import json
import os
import time
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

_SECONDS_BETWEEN_SAVES = 1.0


class Journal:
    """`OUTPUT.progress` says how many records and bytes are safely written. What lies past them
    is cut off on resuming. It is deleted when the job is complete.

    `job` describes the inputs and settings, which must be the same to resume; `None` never is.
    """

    def __init__(self, output: Path, written: Path, job: Any, overwrite: bool) -> None:
        self._progress = progress_file(output)
        self._lock = FileLock(f"{self._progress}.lock")
        self._output, self._written, self._job, self._overwrite = output, written, job, overwrite
        self.records = self.failures = self.size = 0
        self._saved_at = 0.0

    def __enter__(self) -> Self:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise ValueError(f"Another run is writing {self._output}. Let it finish.") from None
        try:
            self._take_up()
        except BaseException:
            self._unlock()
            raise
        self._file = self._written.open("ab")
        self._file.truncate(self.size)
        return self

    def _take_up(self) -> None:
        if self._overwrite or not (self._progress.exists() or self._output.exists()):
            self._save()
            return
        mend = "Name another output, or add --overwrite."
        if not self._progress.exists():
            raise ValueError(f"{self._output} exists. {mend}")
        saved = json.loads(self._progress.read_text(encoding="utf-8"))
        if not saved["records"]:
            self._save()
            return
        if self._job is None or saved["job"] != self._job:
            raise ValueError(f"{self._output} is from a run with other inputs or settings. {mend}")
        if not self._written.exists() or self._written.stat().st_size < saved["size"]:
            raise ValueError(f"{self._written} was changed after its run stopped. {mend}")
        self.records, self.failures, self.size = saved["records"], saved["failures"], saved["size"]

    def add(self, data: bytes, records: int, failures: int) -> None:
        self._file.write(data)
        # One assignment, so that Ctrl-C cannot come between the counts.
        self.records, self.failures, self.size = (
            self.records + records,
            self.failures + failures,
            self.size + len(data),
        )
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.commit()

    def commit(self) -> None:
        self._file.flush()
        os.fsync(self._file.fileno())
        self._save()

    def _save(self) -> None:
        state = {name: getattr(self, name) for name in ("records", "failures", "size")}
        partial = Path(f"{self._progress}.new")
        with partial.open("w", encoding="utf-8") as file:
            json.dump({"job": self._job, **state}, file)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(self._progress)
        self._saved_at = time.monotonic()

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        try:
            self.commit()
            self._file.close()
            if error is None or not self.records:
                self._progress.unlink()
                if error or self._written != self._output:
                    self._written.unlink()
        finally:
            self._unlock()

    def _unlock(self) -> None:
        self._lock.release()
        Path(self._lock.lock_file).unlink(missing_ok=True)


def progress_file(output: Path) -> Path:
    return Path(f"{output}.progress")
