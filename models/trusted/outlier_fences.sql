-- Tukey fences. Under outlier_rule `location` each location and parameter has its own, from usable detected values,
-- on a log scale for concentrations. Under `pooled` each parameter has one pair, from all its detected values.
-- Equal quartiles give no fence, since every other value would fall outside it.
with value_counts as (
    {% if var('outlier_rule') == 'pooled' %}
    select null::bigint as location_id, parameter_id, false as is_log_scale, value, count(*) as results
    from cleaned.accepted_results
    where censor is null and value is not null
    group by all
    {% else %}
    select location_id, parameter_id, parameters.is_concentration as is_log_scale, value, count(*) as results
    from cleaned.flagged_results
    inner join seeds.known_parameters as parameters using (parameter_id)
    where censor is null and is_usable and (value > 0 or value is not null and not parameters.is_concentration)
    group by all
    {% endif %}
),

ranked as (
    select
        *,
        case when is_log_scale then ln(value) else value end as scaled,
        (sum(results) over in_order)::bigint as results_so_far,
        (sum(results) over (in_order rows between unbounded preceding and unbounded following))::bigint as value_count
    from value_counts
    window in_order as (partition by location_id, parameter_id order by value)
),

quartiles as (
    select
        location_id,
        parameter_id,
        is_log_scale,
        value_count,
        counted_quantile(scaled, results_so_far, value_count, 0.25) as q1,
        counted_quantile(scaled, results_so_far, value_count, 0.75) as q3
    from ranked
    {% if var('outlier_rule') == 'location' %}where value_count >= {{ var('min_values_for_fences') }}{% endif %}
    group by location_id, parameter_id, is_log_scale, value_count
),

fences as (
    select *, {{ var('iqr_multiplier') }} * (q3 - q1) as reach, greatest(abs(q1), abs(q3)) as size
    from quartiles
    where q3 - q1 > 1e-12 * size
)

select
    location_id,
    parameter_id,
    is_log_scale,
    value_count::integer as value_count,
    unscaled(q1, is_log_scale, size) as lower_quartile,
    unscaled(q3, is_log_scale, size) as upper_quartile,
    unscaled(q1 - reach, is_log_scale, size) as lower_fence,
    unscaled(q3 + reach, is_log_scale, size) as upper_fence
from fences
