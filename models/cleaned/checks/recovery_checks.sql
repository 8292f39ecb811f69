-- A spike or a standard passes if its recovery is within range, or if it is within max_difference of its true value.
with amounts as (
    select
        *,
        case when sample_kind = 'spike' and sample_censor is null then coalesce(sample_value, 0) else 0 end as unspiked,
        case
            when reported_recovery is not null then null
            when value is null and censor is null then 'Its value could not be read'
            when reference_value is null then 'The file gives no true or added value'
            when sample_kind = 'spike' and parent_sample_id is not null and sample_result_id is null
                then 'The sample that was spiked is in no file'
            when unspiked > {{ var('max_sample_to_spike') }} * reference_value then 'Too little was added to measure'
        end as obstacle
    from cleaned.control_results
    where sample_kind in ('spike', 'standard')
),

recoveries as (
    select
        *,
        case when obstacle is null then case when censor = '<' then 0 else value end - unspiked end as found,
        coalesce(reported_recovery, round(100 * found / nullif(reference_value, 0), 9)) as recovery,
        without_float_error(abs(found - reference_value), reference_value) as difference
    from amounts
)

select
    result_id,
    'recovery' as check_kind,
    recovery as value,
    min_recovery as lower_limit,
    max_recovery as upper_limit,
    difference,
    max_difference as allowed_difference,
    greatest(least(recovery >= min_recovery, recovery <= max_recovery), difference <= max_difference) as has_passed,
    coalesce(
        obstacle,
        printf('The %s gave %g of %g', sample_kind, found, reference_value),
        printf('The %s gave a recovery of %g%%', sample_kind, recovery)
    ) as explanation
from recoveries
