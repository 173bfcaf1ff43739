! Array expressions, sections, masks and the transformational intrinsics.
subroutine smooth(field, weights, n, total)
  integer, intent(in) :: n
  real, intent(inout) :: field(n, n)
  real, intent(in) :: weights(:, :)
  real, intent(out) :: total
  real :: scratch(n, n), row(8)
  integer :: i, j, peak(2)

  scratch = matmul(field, transpose(weights))
  field(2:n - 1, :) = 0.5 * (scratch(1:n - 2, :) + scratch(3:n, :))
  where (field < 0.0)
    field = 0.0
  elsewhere
    field = sqrt(field)
  end where
  forall (i = 1:n, j = 1:n, i /= j) scratch(i, j) = field(j, i)
  row = [(real(i), i = 1, 8)]
  row = cshift(row, 2) + eoshift(row, -1)
  scratch(1:2, 1:4) = reshape(row, [2, 4])
  peak = maxloc(field) - minloc(scratch)
  total = sum(field, mask=field > 1.0) + product(row) + dot_product(row, row)
  if (any(field > 9.0) .or. all(peak == 0)) total = maxval(field) - minval(row) + count(row > 2.0)
  do concurrent (i = 1:n)
    field(i, i) = total
  end do
  row(peak) = 1.0
end subroutine

subroutine grow(values, view, extra)
  integer, allocatable, target, intent(inout) :: values(:)
  integer, pointer, intent(out) :: view(:)
  integer, optional, intent(in) :: extra
  integer :: k

  if (.not. allocated(values)) allocate (values(0:7))
  if (present(extra)) values = [values, extra]
  view => values(::2)
  k = lbound(values, 1)
  do while (k < ubound(values, 1))
    select case (values(k))
    case (:-1)
      exit
    case (0, 2:4)
      k = k + 2
    case default
      k = k + 1
    end select
  end do
  if (size(view) > 100) deallocate (values)
end subroutine
