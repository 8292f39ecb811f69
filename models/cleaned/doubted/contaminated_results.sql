-- A failed blank casts doubt on that day's low results of its parameter: those that the contamination could explain.
with failed_blanks as (
    select result_id, source_file, location, sample_date, sample_kind, parameter_code, checks.value, checks.explanation
    from cleaned.blank_checks as checks
    inner join cleaned.control_results using (result_id)
    where not has_passed
),

results as materialized (
    select result_id, source_file, location, sample_date, sample_kind, parameter_code, value, censor
    from cleaned.accepted_results
    anti join cleaned.logger_readings using (result_id)
    where parameter_code in (select parameter_code from failed_blanks)
),

-- A blank speaks for its file. A field blank also does for its place and, if it came with no samples, for all files.
same_day as (
    select results.result_id, results.value, results.censor, blanks.value as blank_value, blanks.explanation
    from results
    inner join failed_blanks as blanks using (sample_date, parameter_code)
    qualify blanks.source_file = results.source_file or blanks.sample_kind = 'field_blank' and (
        blanks.location = results.location
        or not bool_or(blanks.source_file = results.source_file and results.sample_kind = 'sample')
            over (partition by blanks.result_id)
    )
)

select
    result_id,
    'blank_contamination' as doubt,
    'Blank contamination. ' || arg_max(explanation, (blank_value, explanation)) as explanation
from same_day
where censor is null and value < {{ var('blank_multiple') }} * blank_value
group by result_id
