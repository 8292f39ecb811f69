-- Each check of a blank, a pair, a spike or a standard, and how it came out.
with checks as (
    {{ gather(['blank_checks', 'replicate_checks', 'recovery_checks']) }}
)

select
    controls.location,
    controls.parameter_code,
    controls.sample_date,
    checks.check_kind,
    case when controls.sample_kind = 'sample' then 'field_replicate' else controls.sample_kind end as sample_kind,
    checks.value,
    checks.lower_limit,
    checks.upper_limit,
    checks.difference,
    checks.allowed_difference,
    case when has_passed then 'passed' when not has_passed then 'failed' else 'cannot judge' end as outcome,
    checks.explanation,
    controls.source_file,
    controls.source_line,
    result_id
from checks
inner join cleaned.control_results as controls using (result_id)
order by sample_date, parameter_code, check_kind, result_id
