-- The approved estimates. An outlier at its end stops a gap that only fill_small_gaps approves, and nobody has seen.
{% set approved_gaps = '(select distinct location_id, parameter_id, from_date, to_date from reports.gap_approvals)' %}
select
    location_id,
    approvals.location,
    parameter_id,
    approvals.parameter_code,
    proposals.month_date,
    proposals.proposed_value as value,
    max(approvals.decision_id) as decision_id
from ({{ interpolate_gaps(approved_gaps) }}) as proposals
inner join reports.gap_approvals as approvals using (location_id, parameter_id, from_date)
where proposals.proposed_value is not null
    and proposals.month_date between approvals.approved_from and approvals.approved_to
    and (approvals.decision_id is not null or not proposals.has_outlier_end)
group by all
