-- What each file says that no seed settles, with the row that would.
select
    files.source_file,
    files.source_sheet,
    problems.kind,
    problems.text,
    problems.problem,
    problems.results,
    problems.seed,
    problems.seed_row
from staging.problems as problems
inner join staging.checked_files as files using (file_id)
order by all
