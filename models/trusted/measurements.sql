-- The accepted results. A value on its fence is inside it. Non-detects are not judged as outliers,
-- and under outlier_rule `location` neither are suspected fills that are left out, nor zeros on a log scale.
select
    results.location_id,
    results.parameter_id,
    results.sample_date,
    results.date_precision,
    results.sample_time,
    results.depth_m,
    results.value,
    results.censor,
    case
        when results.censor is not null or fences.is_log_scale and results.value <= 0 then null
        {%- if var('outlier_rule') == 'location' %}
        when results.is_suspected_fill and not results.is_usable then null
        {%- endif %}
        else results.value not between fences.lower_fence and fences.upper_fence
    end as is_outlier,
    results.is_suspected_fill,
    results.is_suspected_unit_shift,
    results.is_usable,
    results.review_decision,
    results.source_row,
    results.reading_key
from cleaned.flagged_results as results
left join trusted.outlier_fences as fences
    on results.parameter_id = fences.parameter_id
    {%- if var('outlier_rule') == 'location' %} and results.location_id = fences.location_id{% endif %}
