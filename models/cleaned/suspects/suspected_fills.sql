-- Values that someone seems to have put in for blanks: in one file, a spike in the very middle of a well-spread parameter.
-- A detection limit sits at the bottom and a coarse scale has few other values, so neither passes.
with value_counts as (
    select file_id, parameter_id, original_value as value, count(*) as results, max(sample_date) - min(sample_date) as days_spanned
    from cleaned.accepted_results
    where censor is null and original_value is not null
    group by file_id, parameter_id, original_value
),

commonest as (
    select file_id, parameter_id, unnest(max({'results': results, 'value': value, 'days_spanned': days_spanned}))
    from value_counts
    group by file_id, parameter_id
    having sum(results) >= {{ var('min_fill_results') }}
),

compared as (
    select
        commonest.*,
        sum(others.results) as other_results,
        max(others.results) as runner_up_results,
        coalesce(sum(others.results) filter (others.value < commonest.value), 0) / other_results as share_below
    from commonest
    inner join value_counts as others using (file_id, parameter_id)
    where others.value <> commonest.value
        and commonest.results >= {{ var('min_fill_count') }}
        and commonest.days_spanned >= {{ var('min_fill_days') }}
    group by all
)

select file_id, parameter_id, value, results, results / (results + other_results) as share
from compared
where runner_up_results <= other_results / 4
    and (
        -- A clear spike at the median of the other values, allowing for the real results that tie with it...
        (
            results >= {{ var('min_fill_ratio') }} * runner_up_results
            and abs(2 * share_below - 1) <= runner_up_results / other_results + 0.05
        )
        -- ...or a towering one anywhere well inside them: a mean, or the median of a larger data set.
        or (results >= {{ var('min_off_centre_fill_ratio') }} * runner_up_results and share_below between 0.25 and 0.9)
    )
