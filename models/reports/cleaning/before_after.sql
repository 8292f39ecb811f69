-- Each parameter's results as read and as accepted. A mean takes each < at its limit, and its _low twin at zero.
-- Sums are ordered, so that means never depend on the thread count.
{% macro means(when) %}
        case when not bool_or(censor is not null and value is null) then
            sum(value * results order by value, censor) / sum(results) filter (value is not null)
        end as mean_{{ when }},
        sum(lowest_possible(value, censor) * results order by value, censor)
            / sum(results) filter (value is not null or censor is not null) as mean_{{ when }}_low
{% endmacro %}

with raw_values as (
    select parameter_code, value, censor, count(*) as results
    from reports.results_as_read
    where parameter_code is not null
    group by parameter_code, value, censor
),

raw as (
    select
        parameter_code,
        sum(results)::bigint as raw_results,
        coalesce(sum(results) filter (value is not null), 0)::bigint as raw_numbers,
        min(value) as min_before,
        max(value) as max_before,
        {{ means('before') }}
    from raw_values
    group by parameter_code
),

accepted_values as (
    select
        parameter_id,
        value,
        censor,
        count(*) as results,
        count(*) filter (is_outlier) as outliers,
        count(*) filter (is_suspected_fill) as suspected_fills
    from trusted.measurements
    group by parameter_id, value, censor
),

clean as (
    select
        parameter_id,
        sum(columns(['results', 'outliers', 'suspected_fills']))::bigint,
        min(value) as min_after,
        max(value) as max_after,
        sum(results) filter (censor = '<')::bigint as non_detects,
        {{ means('after') }}
    from accepted_values
    group by parameter_id
),

rejections as (
    select parameter_code, count(*) as results, count(*) filter (is_set_aside) as set_aside_results
    from trusted.rejected_rows
    group by parameter_code
)

select
    coalesce(parameters.parameter_id, known.parameter_id, parameter_id_of(parameter_code)) as parameter_id,
    parameter_code,
    coalesce(parameters.unit, known.unit) as unit,
    raw.raw_results,
    raw.raw_numbers,
    coalesce(rejections.results - rejections.set_aside_results, 0) as rejected,
    coalesce(rejections.set_aside_results, 0) as set_aside,
    raw.raw_results - rejected - set_aside - coalesce(clean.results, 0) as duplicates,
    coalesce(clean.results, 0) as accepted,
    coalesce(clean.outliers, 0) as outliers,
    coalesce(clean.suspected_fills, 0) as suspected_fills,
    coalesce(clean.suspected_fills / clean.results, 0) as suspected_fill_share,
    raw.min_before,
    raw.max_before,
    raw.mean_before,
    clean.min_after,
    clean.max_after,
    clean.mean_after,
    coalesce(clean.non_detects, 0) as non_detects,
    raw.mean_before_low,
    clean.mean_after_low
from raw
left join trusted.parameters as parameters using (parameter_code)
left join seeds.known_parameters as known using (parameter_code)
left join clean on parameters.parameter_id = clean.parameter_id
left join rejections using (parameter_code)
order by parameter_code
