-- Every file must give at least one value that is not rejected. Fix the file or its source's settings, or take it out.
with rejected as (
    select reading_key, min(reason) as reason, count(*) as results
    from cleaned.rejected_results
    group by reading_key
),

file_readings as (
    select
        files.source_file,
        readings.results - coalesce(rejected.results, 0) as kept,
        rejected.reason,
        tidy_text(headings.parameter_text) as heading
    from staging.files as files
    left join cleaned.readings as readings on files.file_id = readings.file_id and not readings.is_blank
    left join cleaned.headings as headings using (heading_key)
    left join rejected using (reading_key)
),

empty_files as (
    select source_file, mode(reason order by reason) as reason
    from file_readings
    group by source_file
    having coalesce(sum(kept), 0) = 0
)

select
    source_file,
    reason as commonest_reason,
    min(file_readings.heading) as example_heading,
    coalesce(reasons.explanation, 'The file holds no values.') as explanation
from empty_files
left join file_readings using (source_file, reason)
left join seeds.reject_reasons as reasons using (reason)
group by all
