-- The small gaps that may be filled, each with the decision that says so, or with none under fill_small_gaps.
with decided_series as (
    select
        decisions.decision_id,
        locations.location_id,
        parameters.parameter_id,
        coalesce(date_trunc('month', decisions.from_date)::date, '-infinity') as approved_from,
        coalesce(decisions.to_date, 'infinity') as approved_to
    from trusted.decisions as decisions
    inner join trusted.locations on coalesce(decisions.location, locations.location) = locations.location
    inner join trusted.parameters
        on coalesce(decisions.parameter_code, parameters.parameter_code) = parameters.parameter_code
    where decisions.decision = 'fill_gap'
),

approvals as (
    select location_id, parameter_id, from_date, to_date, decision_id, approved_from, approved_to
    from trusted.gaps
    inner join decided_series using (location_id, parameter_id)
    where is_small and from_date <= approved_to and to_date >= approved_from

    union all

    select location_id, parameter_id, from_date, to_date, null, from_date, to_date
    from trusted.gaps
    where is_small and {{ var('fill_small_gaps') | literal }}
)

select locations.location, parameters.parameter_code, approvals.*
from approvals
left join trusted.locations as locations using (location_id)
left join trusted.parameters as parameters using (parameter_id)
