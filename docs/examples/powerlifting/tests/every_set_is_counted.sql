-- The report must count each row of the export once.
select
    (select count(*) from raw.workouts) as exported,
    (select sum(sets) from reports.body_part_totals) as reported
where exported is distinct from reported
