-- Every file must give at least one value that is not rejected. Fix the file or its source's settings, or take it out.
with rejected as (
    select readings.file_id, readings.heading_key, rejected.reason, count(*) as results
    from cleaned.rejected_results as rejected
    inner join cleaned.readings as readings using (reading_key)
    where not readings.is_blank
    group by all
),

counts as (
    select file_id, sum(results) as kept from cleaned.readings where not is_blank group by file_id
    union all
    select file_id, -results from rejected
),

empty_files as (
    select files.source_file
    from staging.files as files
    left join counts using (file_id)
    group by files.source_file
    having coalesce(sum(counts.kept), 0) = 0
)

select
    source_file,
    reason,
    headings.parameter_text as example_heading,
    coalesce(reasons.explanation, 'The file holds no values.') as explanation
from empty_files
inner join staging.files as files using (source_file)
left join rejected using (file_id)
left join cleaned.headings as headings using (heading_key)
left join seeds.reject_reasons as reasons using (reason)
qualify row_number() over (partition by source_file order by rejected.results desc nulls last, heading_key, reason) = 1
