-- A failed blank casts doubt on that day's low results of its parameter: those that the contamination could explain.
-- A field blank speaks for every file, and a lab blank for its own.
with failed_blanks as (
    select source_file, sample_date, sample_kind, parameter_code, checks.value, checks.explanation
    from cleaned.blank_checks as checks
    inner join cleaned.control_results using (result_id)
    where not has_passed
),

results as materialized (
    select result_id, source_file, sample_date, parameter_code, value
    from cleaned.accepted_results
    where censor is null and parameter_code in (select parameter_code from failed_blanks)
)

select
    results.result_id,
    'blank_contamination' as doubt,
    'Blank contamination. ' || arg_max(blanks.explanation, (blanks.value, blanks.explanation)) as explanation
from results
inner join failed_blanks as blanks using (sample_date, parameter_code)
anti join cleaned.logger_readings using (result_id)
where results.value < {{ var('blank_multiple') }} * blanks.value
    and (blanks.sample_kind = 'field_blank' or blanks.source_file = results.source_file)
group by results.result_id
