{{ config(materialized='ephemeral') }}

-- Kendall's S, its variance and Sen's slope, from every pair of months in the same season.
{% set pairs_in_a_batch = 4000000 %}
with recursive pair_counts as (
    select
        *,
        sum(months * months // {{ 24 if var('seasonal_trends') else 2 }}) over (order by series_key) as pairs_so_far
    from reports.trend_records
    where untested_because is null
),

tested as (
    select *, dense_rank() over (order by pairs_so_far // {{ pairs_in_a_batch }})::integer as batch
    from pair_counts
),

points as materialized (
    select
        batch,
        series_key,
        {% if var('seasonal_trends') %} month(month_date) {% else %} 1 {% endif %}::tinyint as season,
        month_index(month_date) as month_index,
        -- Censored months tie: at half the highest < limit, or at the lowest > limit.
        case
            when censor = '<' or value < highest_less_than
                then least(coalesce(highest_less_than, 0) / 2, highest_less_than)
            else least(value, lowest_greater_than)
        end as value
    from reports.monthly_medians
    inner join tested using (location_id, parameter_id)
),

-- A median holds all its pairs in memory, so the series take turns, a batch at a time.
slopes (batch, series_key, s, slope_per_year) as (
    select 0, null::integer, null::bigint, null::double
    union all
    select batch, series_key, sum(sign(slope))::bigint, median(slope)
    from (
        with turn as materialized (select * from points where batch = (select max(batch) + 1 from slopes))
        select
            earlier.batch,
            series_key,
            12 * (later.value - earlier.value) / (later.month_index - earlier.month_index) as slope
        from turn as earlier
        inner join turn as later using (series_key, season)
        where later.month_index > earlier.month_index
        -- A batch that has no pairs must still pass the turn on.
        union all
        select any_value(batch), null, null from turn having count(*) > 0
    )
    group by batch, series_key
),

ties as (
    select series_key, season, count(*) as tied
    from points
    group by series_key, season, value
),

seasons as (
    select series_key, sum(tied)::bigint as n, sum(tied * (tied - 1) * (2 * tied + 5))::bigint as tie_correction
    from ties
    group by series_key, season
),

variances as (
    select series_key, sum(n * (n - 1) * (2 * n + 5) - tie_correction) / 18 as variance
    from seasons
    group by series_key
)

select
    series_key,
    s,
    variance,
    if(variance > 0, (s - sign(s)) / sqrt(variance), 0) as z,
    least(two_sided_p(abs(z)), 1) as p_value,
    slope_per_year
from slopes
inner join variances using (series_key)
