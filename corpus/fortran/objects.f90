! Derived types, dispatch, characters, complex numbers and OpenMP.
module shapes
  type :: shape
    character(len=8) :: name = "none"
    complex :: centre = (0.0, 0.0)
  contains
    procedure :: area
  end type
  type, extends(shape) :: polygon
    real, allocatable :: sides(:)
  end type
  integer, save :: calls = 0
contains
  real function area(self)
    class(shape), intent(in) :: self
    calls = calls + 1
    area = abs(self%centre * conjg(self%centre) / (1.0, 2.0))
  end function

  function label(thing, suffix) result(text)
    class(shape), intent(in) :: thing
    character(len=*), intent(in) :: suffix
    character(len=:), allocatable :: text
    select type (thing)
    type is (polygon)
      text = trim(thing%name)//suffix(1:2)
    class default
      text = achar(48 + int(thing%area()))
    end select
    if (text < suffix .and. index(text, "x") > 0) text = adjustl(suffix)
  end function

  subroutine rank_of(anything, answer, callback)
    real, intent(in) :: anything(..)
    integer, intent(out) :: answer
    procedure(area), pointer :: callback
    select rank (anything)
    rank (1)
      answer = size(anything)
    rank default
      answer = rank(anything)
    end select
    if (.not. associated(callback)) callback => area
  end subroutine

  subroutine perimeter(figure, total)
    type(polygon), intent(in) :: figure
    real, intent(out) :: total
    integer :: i
    total = 0
    !$omp parallel do reduction(+:total)
    do i = 1, size(figure%sides)
      total = total + figure%sides(i)
    end do
    associate (first => figure%sides(1))
      print *, figure%name, first, total
    end associate
  end subroutine
end module
