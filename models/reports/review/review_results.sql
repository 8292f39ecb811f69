-- Each result that nobody has decided on, and that is doubted, out of range or flagged: its open findings, what hangs
-- on it, and the other parameters that moved with it.
{% set columns %}
    result_id, row_id, entry_id, location_id, parameter_id, sample_date, date_precision, sample_time, depth_m,
    deployment_id, reading_number
{% endset %}
with open_findings as materialized (
    select
        findings.*,
        coalesce(rtrim(explanation, '.'), replace(code, '_', ' ')) as words,
        is_movement is true as has_moved
    from trusted.findings as findings
    left join seeds.suggested_decisions using (code)
    -- Fills that are used all the same are still offered.
    where is_open or code = 'suspected_fill' and result_id not in (select result_id from trusted.decided_results)
),

-- Few results have several findings, and gathering them is slow.
gathered as materialized (
    select
        result_id,
        first(code order by position, code) as code,
        first(verdict order by position, code) as verdict,
        list(finding order by position, finding) as findings,
        string_agg(words, '; ' order by position, finding, words) as explanation,
        bool_or(has_moved) as has_moved
    from open_findings
    where result_id in (select result_id from open_findings group by result_id having count(*) > 1)
    group by result_id
),

findings as not materialized (
    select * from gathered
    union all
    select result_id, code, verdict, [finding], words, has_moved from open_findings anti join gathered using (result_id)
),

results as materialized (
    select {{ columns }} from trusted.open_results
    union all
    select {{ columns }} from trusted.measurements semi join open_findings using (result_id) where is_usable
),

samplings as (
    select
        result_id,
        list_sort(list_distinct(list(parameters.parameter_code) over (
            partition by location_id, sample_date, sample_time, case when date_precision <> 'day' then row_id end
        ))) as moved_together
    from results
    inner join findings using (result_id)
    inner join trusted.parameters as parameters using (parameter_id)
    inner join trusted.entries as entries using (entry_id)
    -- No event makes a concentration negative.
    where has_moved and (entries.value >= 0 or verdict <> 'rejection')
)

select
    sample_rows.location,
    entries.parameter_code,
    results.* exclude (row_id, entry_id, date_precision),
    findings.code,
    findings.verdict,
    findings.findings,
    entries.value as original_value,
    entries.censor,
    entries.source_file,
    -- Fills are decided together.
    case when code <> 'suspected_fill' then result_key_of(
        sample_rows.sample_id, sample_rows.sample_kind, results.sample_time, entries.fraction, entries.method,
        entries.value, entries.censor, entries.reported_qualifier
    ) end as result_key,
    case when decisions.decision in ('correct', 'drift') then format(
        'After the correction by {} on {} ({}): ', decisions.decided_by, decisions.decided_on, decisions.reason
    ) else '' end || findings.explanation as explanation,
    case when len(moved_together) > 1 then moved_together end as moved_together,
    stakes.stake,
    stakes.may_hide_a_breach is true as may_hide_a_breach
from results
inner join trusted.sample_rows as sample_rows using (row_id)
inner join trusted.entries as entries using (entry_id)
left join samplings using (result_id)
left join reports.review_stakes as stakes using (result_id)
left join trusted.decided_results using (result_id)
left join trusted.decisions as decisions using (decision_id)
inner join findings using (result_id)
