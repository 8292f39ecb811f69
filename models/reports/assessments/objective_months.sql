-- Which objectives hold for each place and parameter in each month. Your own rows replace a standard's. Within one
-- standard and statistic, a place's row beats a group's, a water type's and a general one, in that order, and then a
-- row for some months beats one for all.
with candidates as (
    select
        series.location_id,
        series.location,
        objectives.* exclude (location, months),
        unnest(case when len(months) = 12 then [0] || months else months end) as month,
        8 * (objectives.location is not null)::integer
            + 4 * (objectives.location_group is not null)::integer
            + 2 * (objectives.water_types is not null)::integer
            + (len(months) < 12)::integer as specificity
    from reports.coverage as series
    inner join trusted.locations as locations using (location_id)
    inner join trusted.objectives as objectives using (parameter_id)
    where coalesce(objectives.location = locations.location, true)
        and (objectives.location_group is null or objectives.location_group = location_name(locations.location_group))
        and coalesce(list_contains(objectives.water_types, coalesce(locations.water_type, 'unknown')), true)
),

ranked as (
    select
        *,
        specificity = max(specificity) over (partition by location_id, parameter_id, month, standard, statistic)
            and (standard = 'own' or not bool_or(standard = 'own') over same_month) as wins
    from candidates
    window same_month as (partition by location_id, parameter_id, month)
),

-- A statistic is taken over all its months or not at all: a yearly mean without its summer would be another thing.
held as (
    select *
    from ranked
    window same_objective as (partition by location_id, objective_id)
    qualify wins or (statistic is not null and bool_or(wins and month > 0) over same_objective)
)

select
    location_id,
    location,
    parameter_id,
    parameter_code,
    month,
    objective_id,
    statistic is null and row_number() over (
        partition by location_id, parameter_id, month, statistic order by standard_position, objective_id
    ) = 1 as is_scored
from held
