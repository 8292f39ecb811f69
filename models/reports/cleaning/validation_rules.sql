{{ config(materialized='view') }}

-- Each reason for rejecting a result; the range rule has a row for each end of each parameter's range.
-- A result that breaks several rules counts under the one that it was rejected for.
with failures as (
    select
        reason as rule,
        case when reason = 'out_of_range' then parameter_code end as parameter_code,
        case when reason <> 'out_of_range' then null when value < min_value then 'below' else 'above' end as side,
        count(*) as failed
    from trusted.rejected_rows
    left join seeds.known_parameters using (parameter_code)
    group by 1, 2, 3
),

rules as (
    select
        reason as rule,
        null as parameter_code,
        null as side,
        explanation as description,
        is_set_aside,
        (select sum(raw_measurement_rows) from trusted.source_files) as checked
    from seeds.reject_reasons
    where reason <> 'out_of_range'

    union all

    select
        'out_of_range',
        parameters.parameter_code,
        sides.side,
        printf(
            'The value is %s %.12g %s.',
            sides.side, case sides.side when 'below' then min_value else max_value end, parameters.unit
        ),
        false,
        before_after.raw_numbers
    from reports.before_after as before_after
    inner join seeds.known_parameters as parameters using (parameter_code)
    cross join (values ('below'), ('above')) as sides (side)
)

select
    rules.rule,
    rules.parameter_code,
    rules.description,
    coalesce(rules.checked, 0)::bigint as checked,
    coalesce(failures.failed, 0) as failed,
    rules.is_set_aside
from rules
left join failures on {{ same('rules', 'failures', ['rule', 'parameter_code', 'side']) }}
order by failed desc, rules.rule, rules.parameter_code, rules.side
