{{ config(materialized='view') }}

-- What awaits review, each with a suggested decision and the evidence for it.
with unreviewed as not materialized (
    select * from trusted.measurements where review_decision is null
),

unit_shifts as (
    select
        1 as priority,
        'suspected unit shift' as kind,
        'correct' as decision,
        location_id,
        parameter_id,
        sample_date as from_date,
        sample_date as to_date,
        value,
        0.001::double as factor,
        printf('Suspected unit shift: %.0f times the usual level of %g', value / usual_value, usual_value) as reason,
        count(*) as results
    from unreviewed
    left join cleaned.unit_shift_ranges using (location_id, parameter_id)
    where is_suspected_unit_shift
    group by location_id, parameter_id, sample_date, value, usual_value
),

outliers as (
    select
        2 as priority,
        'outlier' as kind,
        'accept' as decision,
        unreviewed.location_id,
        unreviewed.parameter_id,
        sample_date as from_date,
        sample_date as to_date,
        value,
        printf('Outlier: the fences are %.4g and %.4g', lower_fence, upper_fence) as reason,
        count(*) as results
    from unreviewed
    left join trusted.outlier_fences as fences
        on fences.parameter_id = unreviewed.parameter_id
        {%- if var('outlier_rule') == 'location' %} and fences.location_id = unreviewed.location_id{% endif %}
    where is_outlier and not is_suspected_unit_shift and not is_suspected_fill
    group by unreviewed.location_id, unreviewed.parameter_id, sample_date, value, lower_fence, upper_fence
),

fills as (
    select
        3 as priority,
        'suspected fill' as kind,
        'reject' as decision,
        location_id,
        parameter_id,
        min(sample_date) as from_date,
        max(sample_date) as to_date,
        value,
        'Suspected fill: this value stands in ' || count(*) || ' of the results here' as reason,
        count(*) as results
    from unreviewed
    where is_suspected_fill
    group by location_id, parameter_id, value
),

gaps as (
    select
        4 as priority,
        'small gap' as kind,
        'fill_gap' as decision,
        location_id,
        parameter_id,
        min(month_date) as from_date,
        max(month_date) as to_date,
        printf('Small gap between %g and %g', value_before, value_after) || case when has_outlier_end then ' (an outlier)' else '' end as reason,
        0 as results
    from reports.gap_candidates as candidates
    anti join reports.gap_estimates using (location_id, parameter_id, month_date)
    where proposed_value is not null
    group by location_id, parameter_id, candidates.from_date, value_before, value_after, has_outlier_end
),

items as (
    select * from unit_shifts
    union all by name
    select * from outliers
    union all by name
    select * from fills
    union all by name
    select * from gaps
)

select items.*, locations.location, parameters.parameter_code
from items
inner join trusted.locations using (location_id)
inner join trusted.parameters using (parameter_id)
