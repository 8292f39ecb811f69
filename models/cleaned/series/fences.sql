-- Tukey fences. Under outlier_rule `location` each location and parameter has its own, from usable detected values,
-- on a log scale for concentrations. Under `pooled` each parameter has one pair, from all its detected values.
-- Loggers are left out: their readings follow each other, so that every warm afternoon would be an outlier.
-- So are flow and rain: a flood is no error.
with detected as (
    {% if var('outlier_rule') == 'pooled' %}
    select null::varchar as location, parameter_code, false as is_log_scale, value
    from cleaned.accepted_results
    anti join cleaned.logger_readings using (result_id)
    where censor is null and value is not null
    {% else %}
    select location, parameter_code, parameters.is_concentration as is_log_scale, value
    from cleaned.judged_results
    inner join staging.parameters as parameters using (parameter_code)
    where censor is null and is_usable and value is not null and (value > 0 or not parameters.is_concentration)
        and deployment_id is null
    {% endif %}
),

-- A window can spill to disk, which a quantile in a `group by` can't.
quartiles as (
    select
        location,
        parameter_code,
        is_log_scale,
        (count(*) over series)::integer as value_count,
        quantile_cont(if(is_log_scale, ln(value), value), [0.25, 0.75]) over series as both_quartiles,
        both_quartiles[1] as q1,
        both_quartiles[2] as q3
    from detected
    anti join (from staging.parameters where {{ is_context('parameter_code') }}) using (parameter_code)
    window series as (partition by location, parameter_code)
    qualify row_number() over series = 1
        {% if var('outlier_rule') == 'location' %}and value_count >= {{ var('min_values_for_fences') }}{% endif %}
),

-- Equal quartiles give no fence, since every other value would fall outside it.
reaches as (
    select *, {{ var('iqr_multiplier') }} * (q3 - q1) as reach, greatest(abs(q1), abs(q3)) as size
    from quartiles
    where not is_equal(q1, q3)
)

select
    location,
    parameter_code,
    is_log_scale,
    value_count,
    unscaled(q1, is_log_scale, size) as lower_quartile,
    unscaled(q3, is_log_scale, size) as upper_quartile,
    unscaled(q1 - reach, is_log_scale, size) as lower_fence,
    unscaled(q3 + reach, is_log_scale, size) as upper_fence
from reaches
