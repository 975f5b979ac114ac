//! Normal play where a token can reach a cycle, by Smith's values.
//!
//! Finite values add up as nimbers. One infinite token beside a finite total is won if it has a move
//! to that value, and else drawn. Two infinite tokens are drawn.

use super::task::{Answered, NO_MOVE, Task};
use crate::answers::{Answer, Question};
use crate::desktop::games::dag::SolvedGraph;
use crate::desktop::position::{Move, Piece, Place, encode};
use crate::rules::{Error, Nimber, Outcome};
use alloc::vec::Vec;

/// A piece on a graph that has a cycle.
#[derive(Clone, Copy)]
struct Token<'a> {
    place: Place,
    graph: &'a SolvedGraph,
    vertex: u32,
}

impl<'a> Token<'a> {
    fn of(place: Place, piece: Piece<'a>) -> Option<Self> {
        let graph = piece.rules.on_graph().filter(|graph| graph.has_order())?;
        Some(Self { place, graph, vertex: piece.state[0] as u32 })
    }

    /// Its moves to this value, with how much later each vertex got its value than its own did.
    fn moves_to(self, value: Nimber) -> impl Iterator<Item = (i64, Place, u32)> {
        let Self { place, graph, vertex } = self;
        let later = move |to| i64::from(graph.order(to)) - i64::from(graph.order(vertex));
        let options = graph.options(vertex).iter().copied();
        options
            .filter(move |&to| graph.nimber(to) == Some(value))
            .map(move |to| (later(to), place, to))
    }
}

enum Value<'a> {
    Finite(Nimber),
    /// With the total of the other pieces; `None` if one of those is infinite too.
    Infinite(Token<'a>, Option<Nimber>),
}

impl Task {
    /// The value of the position, or of where a move leads.
    async fn smith_value(&self, played: Option<Move>) -> Result<Value<'_>, Error> {
        let piece = |place| match played.filter(|mv| mv.place == place) {
            Some(mv) => self.position.piece(place).after(mv.step),
            None => self.position.piece(place),
        };
        let (mut infinite, mut total) = (None::<Token<'_>>, Nimber::ZERO);
        for &place in &self.position.live {
            let token = Token::of(place, piece(place));
            match (infinite, token.filter(|token| token.graph.nimber(token.vertex).is_none())) {
                (Some(first), Some(_)) => return Ok(Value::Infinite(first, None)),
                (first, token) => infinite = first.or(token),
            }
            self.slice.spend(1).await;
        }
        for &place in &self.position.live {
            if infinite.is_none_or(|token| token.place != place) {
                total ^= self.solve(place, piece(place)).await?;
            }
        }
        Ok(infinite.map_or(Value::Finite(total), |token| Value::Infinite(token, Some(total))))
    }

    /// The same as a nimber. If there is none, it leaves the exits for the solver to give.
    pub async fn nimber_with_cycles(&self, played: Option<Move>) -> Answered {
        played.map(|mv| self.position.checked(mv)).transpose()?;
        let exits = match self.smith_value(played).await? {
            Value::Finite(nimber) => return Ok(Answer::Nimber(nimber)),
            Value::Infinite(token, Some(rest)) => token.graph.exits(token.vertex, rest),
            Value::Infinite(_, None) => Vec::new(),
        };
        self.nimbers.borrow_mut().exits = exits;
        Err(Error::InfiniteValue)
    }

    pub async fn answer_with_cycles(&self) -> Answered {
        let target = self.question.target();
        if self.question == Question::Nimber {
            return self.nimber_with_cycles(None).await;
        }
        let is_about_outcome = matches!(self.question, Question::Outcome(_));
        match self.smith_value(None).await? {
            Value::Finite(total) if is_about_outcome => Ok(Answer::Outcome(total.outcome())),
            Value::Finite(total) if total == target => NO_MOVE,
            Value::Finite(total) => self.change_finite(total ^ target, None).await,
            Value::Infinite(token, rest) => {
                let mut moves =
                    Vec::from_iter(rest.into_iter().flat_map(|rest| token.moves_to(rest ^ target)));
                moves.sort_unstable();
                if is_about_outcome {
                    return moves.first().map(|_| Answer::Outcome(Outcome::N)).ok_or(Error::Drawn);
                }
                self.give_slides(moves).await
            }
        }
    }

    async fn give_slides(&self, slides: impl IntoIterator<Item = (i64, Place, u32)>) -> Answered {
        for (_, place, to) in slides {
            if let Some(last) = self.found(place, encode(to)).await {
                return last;
            }
        }
        NO_MOVE
    }

    /// The moves that change the finite pieces' total by this nim-sum.
    ///
    /// The first is sure to make progress. Either it goes back furthest in the order of the vertices,
    /// which more than undoes any move that raised a value; or it is in a game that ends.
    async fn change_finite(&self, change: Nimber, infinite: Option<Place>) -> Answered {
        let (mut slides, mut others, mut first) = (Vec::new(), Vec::new(), None);
        for &place in self.position.live.iter().filter(|&&place| Some(place) != infinite) {
            let piece = self.position.piece(place);
            let target = self.solve(place, piece).await? ^ change;
            match Token::of(place, piece) {
                Some(token) => {
                    slides.extend(token.moves_to(target));
                    first =
                        token.moves_to(target).filter(|&(later, ..)| later < 0).chain(first).min();
                }
                None => others.push((place, target)),
            }
        }
        let mut answer = self.give_slides(first).await;
        for (place, target) in others {
            if answer == NO_MOVE {
                answer = self.move_to(place, target).await;
            }
        }
        if answer != NO_MOVE {
            return answer;
        }
        self.give_slides(slides.into_iter().filter(|&slide| Some(slide) != first)).await
    }

    /// A move that holds the draw, if the position is drawn.
    pub async fn drawing_move_with_cycles(&self) -> Answered {
        let Value::Infinite(Token { place, graph, vertex }, rest) = self.smith_value(None).await?
        else {
            return NO_MOVE;
        };
        // The token was found infinite in this round, since an option was neither finite nor covered.
        let exits = graph.exits(vertex, Nimber::ZERO);
        let round = (0..)
            .map(Nimber::new)
            .find(|value| exits.binary_search(value).is_err())
            .unwrap_or_default();
        match rest {
            Some(rest) if exits.binary_search(&rest).is_ok() => NO_MOVE,
            Some(rest) if rest != round => self.change_finite(rest ^ round, Some(place)).await,
            _ => {
                let is_covered =
                    |to| graph.options(to).iter().any(|&next| graph.nimber(next) == Some(round));
                let holds = |&&to: &&u32| graph.nimber(to).is_none() && !is_covered(to);
                let step = graph.options(vertex).iter().find(holds).map(|&to| encode(to));
                Ok(Answer::Move(step.map(|step| Move { place, step })))
            }
        }
    }
}
