-- What became of each file's results. The four counts are taken separately, so that a test can prove that they add up.
with counted as (
    select reading_key, results as read from cleaned.readings
    union all by name
    select reading_key, count(*) as accepted from trusted.measurements group by reading_key
    union all by name
    select reading_key, count(*) as rejected from cleaned.rejected_results group by reading_key
    union all by name
    select reading_key, count(*) as duplicates from cleaned.copied_results group by reading_key
),

by_file as (
    select readings.file_id, sum(read) as read, sum(accepted) as accepted, sum(rejected) as rejected, sum(duplicates) as duplicates
    from counted
    inner join cleaned.readings as readings using (reading_key)
    group by readings.file_id
)

select
    file_id,
    files.source,
    files.source_file,
    files.source_sheet,
    files.file_hash,
    files.row_count::bigint as raw_rows,
    coalesce(read, 0)::bigint as raw_measurement_rows,
    coalesce(accepted, 0)::bigint as accepted_measurements,
    coalesce(rejected, 0)::bigint as rejected_rows,
    coalesce(duplicates, 0)::bigint as duplicates_removed
from staging.files as files
left join by_file using (file_id)
