-- Which objectives hold for each place and parameter in each month. Your own rows replace a standard's. Within one
-- standard, class and statistic, a place's row beats a group's, a water type's and a general one, in that order; then a
-- row for some months beats one for all, and a row with dates one without. A dissolved form is held to the objectives
-- of its total as well.
with measured as (
    select location_id, parameter_id from reports.coverage
    union
    select location_id, parameter_id from trusted.open_results
    union
    select location_id, parameter_id from reports.derived_results
),

covered as (
    select objective_id, parameter_id, false as is_part from trusted.objectives
    union all
    select objective_id, parts.parameter_id, true
    from trusted.objectives as objectives
    inner join seeds.parameter_variants as variants using (parameter_code)
    inner join reports.parameters as parts on variants.variant_code = parts.parameter_code
    where lower(variants.condition) = 'dissolved' and parts.unit = objectives.unit
        and (objective_max is not null or max_formula is not null)
),

at_places as materialized (
    select location_id, covered.*
    from measured
    inner join covered using (parameter_id)
    inner join trusted.locations as locations using (location_id)
    inner join trusted.objectives as objectives using (objective_id)
    where {{ holds_at('objectives', 'locations') }}
),

-- Of the places that have the same objectives, one is worked out for all.
alike as materialized (
    select unnest(list(location_id)) as place_id, min(location_id) as location_id, parameter_id
    from (select location_id, parameter_id, list_sort(list(objective_id)) as objective_ids from at_places group by all)
    group by parameter_id, objective_ids
),

applying as (
    select
        at_places.*,
        objectives.standard,
        objectives.standard_position,
        objectives.statistic,
        objectives.class_rank,
        objectives.valid_from,
        objectives.valid_to,
        objectives.months,
        16 * (objectives.location is not null)::integer
            + 8 * (objectives.location_group is not null)::integer
            + 4 * (objectives.water_types is not null)::integer
            + 2 * (len(months) < 12)::integer
            + (coalesce(valid_from, valid_to) is not null)::integer as specificity
    from at_places
    semi join alike using (location_id, parameter_id)
    inner join trusted.objectives as objectives using (objective_id)
),

-- A series' time is cut wherever one of its objectives comes into force, or goes out.
spans as (
    select
        *,
        lead(held_from) over (partition by location_id, parameter_id order by held_from nulls first) - 1 as held_to
    from (
        select distinct location_id, parameter_id, unnest([null, valid_from, valid_to + 1]) as held_from from applying
    )
),

candidates as (
    select *, unnest(case when len(months) = 12 then [0] || months else months end) as month
    from applying
    inner join spans using (location_id, parameter_id)
    where is_in_force(valid_from, valid_to, held_from, held_to)
),

{% set same_month = 'location_id, parameter_id, is_part, held_from, month' %}
ranked as (
    select
        *,
        specificity = max(specificity) over (partition by {{ same_month }}, standard, class_rank, statistic)
            and (standard = 'own' or not bool_or(standard = 'own') over (partition by {{ same_month }})) as wins
    from candidates
),

-- A statistic is taken over all its months or not at all: a yearly mean without its summer would be another thing.
held as (
    select
        *,
        coalesce(class_rank = max(class_rank) over (partition by {{ same_month }}, standard), true) as is_required
    from ranked
    window same_objective as (partition by location_id, parameter_id, held_from, objective_id)
    qualify wins or (statistic is not null and bool_or(wins and month > 0) over same_objective)
),

scored as (
    select
        *,
        statistic is null and not is_part and is_required and row_number() over (
            partition by {{ same_month }}, statistic, is_required order by standard_position, objective_id
        ) = 1 as is_scored
    from held
)

select
    locations.location_id,
    locations.location,
    parameter_id,
    parameters.parameter_code,
    month,
    held_from,
    held_to,
    objective_id,
    is_part,
    is_required,
    is_scored
from scored
inner join alike using (location_id, parameter_id)
inner join trusted.locations as locations on place_id = locations.location_id
inner join reports.parameters as parameters using (parameter_id)
