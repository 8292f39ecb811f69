-- A file may have no more than max_rejected_share of its known parameters' results rejected.
-- Fix the file or the seed that the explanation names, or raise the var.
with judged as (
    -- A wide file's column with no unit does not yet make a known parameter.
    select readings.reading_key, readings.results, readings.value_text, headings.parameter_text, files.source_file, files.rows_before
    from cleaned.readings as readings
    inner join cleaned.headings as headings using (heading_key, file_id)
    inner join staging.files as files using (file_id)
    where readings.parameter_id is not null and (files.source <> 'monitoring' or headings.unit_fault is distinct from 'no unit')
),

by_reason as (
    select
        judged.source_file,
        reason,
        count(*) as results,
        min({'row': rejected.row_key - judged.rows_before, 'heading': judged.parameter_text, 'value': judged.value_text}) as example
    from cleaned.rejected_results as rejected
    inner join judged using (reading_key)
    group by all
),

files as (
    select
        source_file,
        sum(by_reason.results) filter (not reasons.is_set_aside) as rejected,
        coalesce(sum(by_reason.results) filter (reasons.is_set_aside), 0) as set_aside,
        max((by_reason.results, reason, example, reasons.explanation)) filter (not reasons.is_set_aside) as commonest
    from by_reason
    inner join seeds.reject_reasons as reasons using (reason)
    group by source_file
)

select
    source_file,
    rejected || ' of ' || (totals.results - set_aside) as rejected,
    commonest[2] as commonest_reason,
    format('row {}, {}: {}', commonest[3].row, commonest[3].heading, commonest[3].value) as example,
    commonest[4] as explanation
from files
inner join (select source_file, sum(results) as results from judged group by source_file) as totals using (source_file)
where files.rejected / (totals.results - set_aside) > {{ var('max_rejected_share') }}
