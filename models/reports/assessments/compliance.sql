-- Whether each place met each standard for a parameter, by year. An objective takes its worst period, a set of
-- alternatives its best objective, and the standard the worst of those.
{% set worst_first = "['failed', 'cannot judge', 'not enough data', 'met']" %}
with objective_years as (
    select
        assessments.location_id,
        assessments.location,
        assessments.parameter_id,
        assessments.parameter_code,
        assessments.standard,
        case when assessments.period <> 'all' then year(to_date)::integer end as year,
        objective_id,
        is_alternative,
        -- The first windows of a season are always short of results, so a period counts only if it has enough.
        coalesce(
            min(list_position({{ worst_first }}, outcome)) filter (outcome <> 'not enough data'),
            list_position({{ worst_first }}, 'not enough data')
        ) as grade
    from reports.assessments as assessments
    inner join trusted.objectives using (objective_id)
    group by all
)

select
    location_id,
    location,
    parameter_id,
    parameter_code,
    standard,
    year,
    {{ worst_first }}[least(min(grade) filter (not is_alternative), max(grade) filter (is_alternative))] as outcome
from objective_years
group by all
order by location, standard, parameter_code, year
